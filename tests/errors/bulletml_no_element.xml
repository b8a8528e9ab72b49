<!-- error: bad_pattern: this file holds no XML element -->
