<?xml version="1.0"?>
<!-- Fires as many bullets as the rank says. Each homes: it turns in every frame, and aims afresh in every fifth. -->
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
          <changeDirection><direction type="aim">0</direction><term>60</term></changeDirection>
          <wait>5</wait>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
