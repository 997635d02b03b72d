Java libraries in tdlens.jar
============================

Each library's sources are published on Maven Central under the coordinates given.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.name} (${library.groupId}:${library.artifactId}:${library.version})
<#if library.url??>
  Home: ${library.url}
</#if>
<#list library.licenses as licence>
  Licence: ${licence.name}<#if licence.url??>, ${licence.url}</#if>
</#list>
</#list>
