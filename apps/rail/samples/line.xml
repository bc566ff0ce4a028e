<?xml version="1.0"?>
<!-- An invented branch line over a pass. Uphill trains call at Quarry Halt, downhill trains at Fern Bridge. -->
<takt-track version="1">
  <list property="route">
    <entry at="0 km" name="Alder Valley line" length="18 km" start_post="0 km" descending="false" />
  </list>
  <list property="speed_limit" direction="forward">
    <entry at="0 km" speed="50 km/h" />
    <entry at="0.6 km" speed="110 km/h" />
    <entry at="6.8 km" speed="70 km/h" />
    <entry at="8.2 km" speed="100 km/h" />
    <entry at="13.4 km" speed="80 km/h" />
    <entry at="17.2 km" speed="40 km/h" />
  </list>
  <list property="speed_limit" direction="backward">
    <entry at="18 km" speed="40 km/h" />
    <entry at="17.5 km" speed="100 km/h" />
    <entry at="12.6 km" speed="60 km/h" />
    <entry at="6.8 km" speed="120 km/h" />
    <entry at="1 km" speed="50 km/h" />
  </list>
  <list property="stop" direction="forward">
    <entry at="0 km" name="Aldermouth" dwell="0 s" />
    <entry at="4.6 km" name="Mill Lane" dwell="30 s" />
    <entry at="12.9 km" name="Quarry Halt" dwell="30 s" />
    <entry at="18 km" name="High Tarn" dwell="0 s" />
  </list>
  <list property="stop" direction="backward">
    <entry at="18 km" name="High Tarn" dwell="0 s" />
    <entry at="7.6 km" name="Fern Bridge" dwell="1 min" />
    <entry at="4.5 km" name="Mill Lane" dwell="30 s" />
    <entry at="0 km" name="Aldermouth" dwell="0 s" />
  </list>
  <list property="gradient">
    <entry at="0 km" slope="0 permil" />
    <entry at="1.2 km" slope="4 permil" />
    <entry at="4.2 km" slope="0 permil" />
    <entry at="5 km" slope="9 permil" />
    <entry at="8.4 km" slope="18 permil" />
    <entry at="11 km" slope="22 permil" />
    <entry at="12.5 km" slope="2 permil" />
    <entry at="13.4 km" slope="-12 permil" />
    <entry at="15.8 km" slope="-5 permil" />
    <entry at="17.3 km" slope="0 permil" />
  </list>
  <list property="curve">
    <entry at="0 km" start="0 1/km" end="0 1/km" />
    <entry at="6.9 km" start="0 1/km" end="3.2 1/km" />
    <entry at="7 km" start="3.2 1/km" end="3.2 1/km" />
    <entry at="7.3 km" start="3.2 1/km" end="0 1/km" />
    <entry at="7.4 km" start="0 1/km" end="0 1/km" />
  </list>
  <list property="timing_point">
    <entry at="10 km" label="Tunnel mouth" measure="front" />
  </list>
</takt-track>
