"""What the app's pages share. Only this package, `app.py` and `pages/` import Streamlit.

`shell` draws the navigation and the sidebar, then runs the page. A page asks `training` for its runs,
which gets them from `jobs`. `room` says what each visitor may take.
"""
