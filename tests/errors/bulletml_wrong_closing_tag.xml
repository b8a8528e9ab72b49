<bulletml>
  <action label="top">
    <wait>1</term> <!-- error: bad_pattern: closed by the wrong tag -->
  </action>
</bulletml>
