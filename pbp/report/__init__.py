"""An audit as text, a forum reply, a combat log or JSON. `render` is the way in."""
