"""What several pages draw: the player, menus, notes and downloads."""
