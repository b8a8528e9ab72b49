<bulletml>
  <action label="top"><wait>2</wait><actionRef label="absent"/></action>
</bulletml>
