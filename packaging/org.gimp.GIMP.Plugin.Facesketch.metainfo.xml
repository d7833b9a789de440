<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Facesketch</id>
  <extends>org.gimp.GIMP</extends>
  <name>Face Sketch</name>
  <summary>Turn portraits into pencil sketches and back</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND Apache-2.0</project_license>
  <description>
    <p>
      Draws a photo of a face as a pencil sketch in separate layers, makes a synthetic photo from a
      sketch, learns an artist's style from pairs of photos and drawings, and ranks a folder of
      photos against a sketch. It works offline.
    </p>
  </description>
  <provides>
    <binary>facesketch</binary>
  </provides>
</component>
