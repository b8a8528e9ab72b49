<?xml version="1.0"?>
<!-- Fires as many bullets as the rank says. Each weaves from side to side, and so turns in every frame. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>$rank</times>
      <action>
        <fire>
          <direction type="sequence">137.5</direction>
          <speed type="sequence">0.00001</speed>
          <bulletRef label="bullet"/>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="bullet">
    <action>
      <repeat>
        <times>1000</times>
        <action>
          <changeDirection><direction type="relative">90</direction><term>30</term></changeDirection>
          <wait>30</wait>
          <changeDirection><direction type="relative">-90</direction><term>30</term></changeDirection>
          <wait>30</wait>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
