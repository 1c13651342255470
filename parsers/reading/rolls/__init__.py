"""A post's tokens to its rolls. Start at `assembling`.

A roll is a `Draft` while it is read. `heading_words` finds the words that say what kind it is, and `joining` and
`boundaries` say whether a heading or a figure belongs to it or opens the next. `figures` feeds its `Working`.
At the end of the post, `tidying` turns the drafts into actions, and `ordering` sets them among the statements.
"""
