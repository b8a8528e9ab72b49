<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="8" tileheight="24" tilecount="1" columns="0" objectalignment="center">
 <tileoffset x="2" y="-1"/>
 <tile id="7" type="Lamp">
  <image width="8" height="24" source="../art/lamp.png"/>
 </tile>
</tileset>
