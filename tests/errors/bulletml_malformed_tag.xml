<bulletml>
  < action label="top"/> <!-- error: bad_pattern: a tag is malformed -->
</bulletml>
