<?xml version="1.0"?>
<!-- Rings of petals open, curl and dive at the player, while a spiral turns underneath. -->
<bulletml type="vertical">
  <action label="top_rings">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="ring"><param>1</param></actionRef>
        <actionRef label="ring"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="top_spiral">
    <repeat>
      <times>180</times>
      <action>
        <fire><direction type="sequence">137.5</direction><speed>1 + $rank</speed><bullet/></fire>
        <wait>3</wait>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way that the petals curl: 1 or -1. -->
  <action label="ring">
    <repeat>
      <times>24</times>
      <action>
        <fire>
          <direction type="sequence">360 / 24</direction>
          <bulletRef label="petal"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>110 - $rank * 40</wait>
  </action>

  <bullet label="petal">
    <speed>3</speed>
    <action>
      <!-- Open and curl. -->
      <changeSpeed><speed>0.5</speed><term>40</term></changeSpeed>
      <changeDirection><direction type="sequence">$1 * 3</direction><term>40</term></changeDirection>
      <wait>50</wait>
      <!-- Dive, a little off target. -->
      <changeDirection><direction type="aim">$rand * 20 - 10</direction><term>12</term></changeDirection>
      <changeSpeed><speed>2 + $rank * 2</speed><term>30</term></changeSpeed>
      <wait>240</wait>
      <vanish/>
    </action>
  </bullet>
</bulletml>
