<bulletml>
  <action label="topPlain">
    <fire><bullet label="plain"><action><wait>20</wait></action></bullet></fire>
    <fire><bullet><action><wait>25</wait></action></bullet></fire>
    <fire><bulletRef label="timed"><param>22</param></bulletRef></fire>
    <repeat><times>3</times><action><actionRef label="rest"><param>6</param></actionRef></action></repeat>
  </action>
  <bullet label="timed"><action><wait>$1</wait></action></bullet>
  <action label="rest"><wait>$1</wait></action>

  <action label="topChanging">
    <changeSpeed><speed>0.5</speed><term>20</term></changeSpeed>
    <fire><bulletRef label="turning"><param>3</param></bulletRef></fire>
    <fire><bulletRef label="turning"><param>0</param></bulletRef></fire>
    <fire>
      <bullet label="pausing">
        <action><wait>1</wait><fire><bullet/></fire></action>
        <action><wait>20</wait><vanish/></action>
      </bullet>
    </fire>
    <wait>5</wait>
  </action>
  <bullet label="turning">
    <sprite>star.png</sprite>
    <action>
      <changeDirection><direction type="sequence">2</direction><term>30</term></changeDirection>
      <wait>$1</wait>
    </action>
    <action><accel><vertical>1</vertical><term>4</term></accel></action>
    <action><changeSpeed><speed>2</speed><term>12</term></changeSpeed></action>
  </bullet>

  <action label="topEndless"><actionRef label="again"><param>4</param></actionRef></action>
  <action label="again"><wait>$1</wait><actionRef label="again"><param>$1 + 1</param></actionRef></action>
</bulletml>
