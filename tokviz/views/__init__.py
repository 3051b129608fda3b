"""Results go in; HTML, figures and the player's data come out. Nothing here knows its host.

`tokens/` draws tokens for every view. `player/`, `charts/` and `reports/` are the views, `offline`, `site/`, `terminal`
and `downloads` put them into other forms. `describing/` lets a browser encode, and `web/` has the JavaScript and CSS.
"""
