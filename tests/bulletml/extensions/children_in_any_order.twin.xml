<bulletml>
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="sequence">30</direction><speed>2</speed><bulletRef label="shot"/></fire>
      </action>
    </repeat>
    <repeat>
      <times>2</times>
      <action>
        <wait>2</wait>
        <fire><bullet/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="shot">
    <speed>3</speed>
    <action>
      <wait>9</wait>
      <vanish/>
    </action>
  </bullet>
</bulletml>
