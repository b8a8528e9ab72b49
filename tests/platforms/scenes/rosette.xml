<?xml version="1.0" ?>
<!-- Aimed rings whose bullets curve, so that every one takes a sine and a cosine in every frame. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>3</times>
      <action>
        <fire><direction type="aim">$rand * 20 - 10</direction><bulletRef label="petal"/></fire>
        <repeat><times>10</times>
          <action>
            <fire><direction type="sequence">360 / 11</direction><bulletRef label="petal"/></fire>
          </action>
        </repeat>
        <wait>13</wait>
      </action>
    </repeat>
  </action>
  <bullet label="petal">
    <speed>1.3 + $rank</speed>
    <action>
      <changeDirection><direction type="sequence">2.7 + $rand</direction><term>35</term></changeDirection>
      <changeSpeed><speed>0.4</speed><term>30</term></changeSpeed>
      <wait>36</wait>
      <changeDirection><direction type="aim">0</direction><term>20</term></changeDirection>
      <wait>25</wait>
      <vanish/>
    </action>
  </bullet>
</bulletml>
