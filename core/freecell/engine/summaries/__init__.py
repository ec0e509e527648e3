"""The patterns that rule tables follow, as data for `wording/` to put into English.

A summary is worked out from the hooks' answers, so it agrees with play. Where no pattern fits
every answer, the summary lists the answers themselves.
"""
