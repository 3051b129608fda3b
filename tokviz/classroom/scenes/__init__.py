"""The whole state of a screen as one value.

A `scene` turns into an `address` and back. `changes` says what else follows when one control moves, and `setup`
gives the training that a scene stands for. Links, Back, textbooks and cards are all scenes.
"""
