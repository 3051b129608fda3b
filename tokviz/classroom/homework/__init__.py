"""A seed and a class list go in; `worksheets` and their marks come out.

`marking` judges the merges that `answers` has read, and names the likely cause from `mistakes`. `sheet_marks` does
that for a worksheet, and `class_marks` for a spreadsheet, in which `answer_columns` and `names` find who wrote what.
"""
