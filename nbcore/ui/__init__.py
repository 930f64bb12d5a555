"""The interface: the only part of the package that knows Streamlit and Plotly."""
