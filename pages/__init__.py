"""The whole interface, and the only Streamlit and Plotly: a folder for each page."""
