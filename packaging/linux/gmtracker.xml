<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmtracker-campaign">
    <comment>GM Tracker campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gmtracker"/>
    <glob pattern="*.gmt" weight="60"/>
  </mime-type>
</mime-info>
