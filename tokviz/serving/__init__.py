"""What lets one computer serve a class. Nothing here knows Streamlit."""
