"""What lets one computer serve a class. docs/architecture.md has a line for each file. Nothing here knows Streamlit."""
