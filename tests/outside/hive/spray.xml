<bulletml>
  <action label="top">
    <repeat><times>30</times><action>
      <fire><direction type="sequence">12</direction><bullet><action>
        <changeSpeed><speed>3</speed><term>4</term></changeSpeed><wait>4</wait><vanish/>
      </action></bullet></fire>
    </action></repeat>
  </action>
</bulletml>
