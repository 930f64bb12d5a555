"""The room's side of the server: plain pages and one WebSocket, with no Streamlit session."""
