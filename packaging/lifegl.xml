<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
  </mime-type>
</mime-info>
