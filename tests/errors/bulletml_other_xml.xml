<?xml version="1.0"?>
<map width="3"/> <!-- error: bad_pattern: a pattern begins with `<bulletml>`, not `<map>` -->
