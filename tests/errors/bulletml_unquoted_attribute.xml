<bulletml>
  <action label=top/> <!-- error: bad_pattern: an attribute is not of the form -->
</bulletml>
