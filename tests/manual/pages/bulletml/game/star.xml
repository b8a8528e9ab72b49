<bulletml>
<action label="top">
<!-- The sample goes here. -->
</action>
</bulletml>
