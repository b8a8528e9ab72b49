<!-- Children are found by name. -->
<bulletml>
  <action label="top">
    <repeat>
      <action>
        <fire><bulletRef label="shot"/><speed>2</speed><direction type="sequence">30</direction></fire>
      </action>
      <times>3</times>
    </repeat>
    <repeat>
      <wait>2</wait>
      <times>2</times>
      <fire><bullet/></fire>
    </repeat>
  </action>
  <bullet label="shot">
    <action>
      <wait>9</wait>
      <vanish/>
    </action>
    <speed>3</speed>
  </bullet>
</bulletml>
