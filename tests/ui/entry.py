"""The app's script for AppTest, away from `pages/`, which Streamlit would take over."""

from tokviz.ui.shell import main

if __name__ == "__main__":
    main()
