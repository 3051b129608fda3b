"""Material for a class: published `textbooks`, guided `lessons`, and `worksheets`.

`marking` judges the merges that `answers` has read, and names the likely cause from `mistakes`.
"""
