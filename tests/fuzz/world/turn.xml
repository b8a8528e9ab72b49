<bulletml>
  <action label="top">
    <fire><bullet><action>
      <changeDirection><direction type="sequence">7</direction><term>30</term></changeDirection>
      <accel><vertical>1</vertical><term>9</term></accel>
      <repeat><times>4</times><action><wait>3</wait></action></repeat>
    </action></bullet></fire>
    <changeSpeed><speed>2</speed><term>20</term></changeSpeed>
    <wait>20</wait>
  </action>
</bulletml>
