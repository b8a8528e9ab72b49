<!-- Each kind has its own labels, the last duplicate wins, and an element in place is itself. -->
<bulletml>
  <action label="top">
    <fire label="x"><speed>2</speed><bullet/></fire>
    <fire><direction type="absolute">90</direction><bullet label="x"><speed>3</speed></bullet></fire>
    <actionRef label="x"/>
    <fireRef label="x"/>
    <fire><direction type="absolute">270</direction><bulletRef label="x"/></fire>
  </action>
  <action label="x"><wait>9</wait></action>
  <action label="x"><wait>2</wait></action>
  <fire label="x"><speed>4</speed><bullet/></fire>
  <bullet label="x"><speed>5</speed></bullet>
</bulletml>
