"""What lets one computer serve a class: shared `jobs`, their `worker`, each visitor's `quotas`, the `shelf` of uploads
and cached `static_files`. Nothing here knows Streamlit.
"""
