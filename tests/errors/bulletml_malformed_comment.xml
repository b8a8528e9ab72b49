<bulletml>
  <!- One dash is too few. --> <!-- error: bad_pattern: a comment is not of the form -->
</bulletml>
