<!-- Fires at the target a bullet that stands still, and fires a plain one at it from there. -->
<bulletml>
  <action label="top">
    <fire>
      <speed>0</speed>
      <bullet>
        <action>
          <fire><speed>10</speed><bullet/></fire>
          <vanish/>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
