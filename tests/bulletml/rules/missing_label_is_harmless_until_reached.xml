<!-- The run ends before it gets to the references. -->
<bulletml>
  <action label="top">
    <fire><bullet/></fire>
    <wait>500</wait>
    <actionRef label="nowhere"/>
    <fireRef label="nowhere"/>
    <fire><bulletRef label="nowhere"/></fire>
  </action>
</bulletml>
