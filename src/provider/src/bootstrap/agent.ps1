# Downloads the Coder agent and runs it.
$ErrorActionPreference = "Stop"
$ProgressPreference = "SilentlyContinue"
$env:CODER_AGENT_URL = "@URL@"
$env:CODER_AGENT_AUTH = "@AUTH@"
$url = $env:CODER_AGENT_URL + "bin/coder-@PLATFORM@.exe"
try {
  [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor [Net.SecurityProtocolType]::Tls12
  # VS Code Remote looks for a parent process of this name.
  $agent = Join-Path $env:TEMP "sshd.exe"
  $delay = 1
  while ($true) {
    try {
      Invoke-WebRequest -UseBasicParsing -Uri $url -OutFile $agent
      if ((& $agent --version | Out-String) -cmatch "Coder") { break }
      throw "it is not the Coder agent"
    } catch {
      Write-Warning "coder: cannot use ${url}: $_ Trying again in $delay s."
    }
    Start-Sleep -Seconds $delay
    $delay = [Math]::Min($delay * 2, 30)
  }
  if (Get-ItemProperty "HKLM:\SYSTEM\CurrentControlSet\Control" -Name ContainerType -ErrorAction SilentlyContinue) {
    # A container ends with this script.
    & $agent agent
    exit $LASTEXITCODE
  }
  Start-Process -FilePath $agent -ArgumentList "agent" -WindowStyle Hidden
} catch {
  Write-Warning "coder: $_ Waiting a day, so that this can be read."
  Start-Sleep -Seconds 86400
  exit 1
}
