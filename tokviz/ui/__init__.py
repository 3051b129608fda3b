"""What the app's pages share. Only this package, `app.py` and `pages/` import Streamlit.

A page is a function of the visitor's scene. `shell` finds the scene, writes its address, draws the `sidebar/` and runs
the page. Each of the `controls` shows one value of the scene, and moving it makes the next scene.
"""
