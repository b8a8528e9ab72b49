<?xml version="1.0"?>
<!-- The Warden's second phase: petals that fly out, slow down and curl, first one way and then the other. -->
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <actionRef label="bloom"><param>1</param></actionRef>
    <actionRef label="bloom"><param>-1</param></actionRef>
  </action>

  <action label="bloom">
    <repeat>
      <times>5 + $rank * 4</times>
      <action>
        <fire>
          <direction type="sequence">45 + 6 * $1</direction>
          <bulletRef label="petal"><param>$1</param></bulletRef>
        </fire>
        <repeat>
          <times>7</times>
          <action>
            <fire>
              <direction type="sequence">45</direction>
              <bulletRef label="petal"><param>$1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>8</wait>
      </action>
    </repeat>
    <wait>50</wait>
  </action>

  <bullet label="petal">
    <speed>3</speed>
    <action>
      <changeSpeed><speed>0.9 + $rank * 0.6</speed><term>40</term></changeSpeed>
      <changeDirection><direction type="relative">70 * $1</direction><term>90</term></changeDirection>
    </action>
  </bullet>
</bulletml>
