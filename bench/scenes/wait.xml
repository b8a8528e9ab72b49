<?xml version="1.0"?>
<!-- Fires as many bullets as the rank says. Each flies straight for a second, changes its speed at once, and waits again. -->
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
          <wait>60</wait>
          <changeSpeed><speed type="relative">0.1</speed><term>1</term></changeSpeed>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
