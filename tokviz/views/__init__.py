"""Results go in; HTML, figures and the player's data come out. Nothing here knows its host.

`tokens/` draws tokens for every view. `player/`, `charts/` and `reports/` are the views, `offline`, `terminal` and
`downloads` put them into other forms, and `web/` holds the JavaScript and the CSS.
"""
