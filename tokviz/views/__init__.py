"""Results go in; HTML, figures and the player's data come out. Nothing here knows its host.

`faces` decides how a token looks, for every view. `web/` holds the player's JavaScript and all the CSS.
"""
