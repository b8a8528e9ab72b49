<bulletml> <!-- error: bad_pattern: this pattern has nothing to run -->
  <action label="main"><vanish/></action>
  <bullet label="top"/>
</bulletml>
