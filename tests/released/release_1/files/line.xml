<?xml version="1.0"?>
<takt-track version="1">
  <list property="curve">
    <entry at="0 m" start="0 1/m" end="0 1/m" />
    <entry at="6900 m" start="0 1/m" end="0.0032 1/m" />
    <entry at="7000 m" start="0.0032 1/m" end="0.0032 1/m" />
    <entry at="7300 m" start="0.0032 1/m" end="0 1/m" />
    <entry at="7400 m" start="0 1/m" end="0 1/m" />
  </list>
  <list property="gradient">
    <entry at="0 m" slope="0 permil" />
    <entry at="1200 m" slope="4 permil" />
    <entry at="4200 m" slope="0 permil" />
    <entry at="5000 m" slope="9 permil" />
    <entry at="8400 m" slope="18 permil" />
    <entry at="11000 m" slope="22 permil" />
    <entry at="12500 m" slope="2 permil" />
    <entry at="13400 m" slope="-12 permil" />
    <entry at="15800 m" slope="-5 permil" />
    <entry at="17300 m" slope="0 permil" />
  </list>
  <list property="route">
    <entry at="0 m" name="Alder Valley line" length="18000 m" start_post="0 m" descending="false" />
  </list>
  <list property="speed_limit" direction="forward">
    <entry at="0 m" speed="50 km/h" />
    <entry at="600 m" speed="110 km/h" />
    <entry at="6800 m" speed="70 km/h" />
    <entry at="8200 m" speed="100 km/h" />
    <entry at="13400 m" speed="80 km/h" />
    <entry at="17200 m" speed="40 km/h" />
  </list>
  <list property="speed_limit" direction="backward">
    <entry at="18000 m" speed="40 km/h" />
    <entry at="17500 m" speed="100 km/h" />
    <entry at="12600 m" speed="60 km/h" />
    <entry at="6800 m" speed="120 km/h" />
    <entry at="1000 m" speed="50 km/h" />
  </list>
  <list property="stop" direction="forward">
    <entry at="0 m" name="Aldermouth" dwell="0 s" />
    <entry at="4600 m" name="Mill Lane" dwell="30 s" />
    <entry at="12900 m" name="Quarry Halt" dwell="30 s" />
    <entry at="18000 m" name="High Tarn" dwell="0 s" />
  </list>
  <list property="stop" direction="backward">
    <entry at="18000 m" name="High Tarn" dwell="0 s" />
    <entry at="7600 m" name="Fern Bridge" dwell="60 s" />
    <entry at="4500 m" name="Mill Lane" dwell="30 s" />
    <entry at="0 m" name="Aldermouth" dwell="0 s" />
  </list>
  <list property="timing_point">
    <entry at="10000 m" label="Tunnel mouth" measure="front" />
  </list>
</takt-track>
