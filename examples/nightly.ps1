# For the Windows Task Scheduler. It lies beside basiscope.exe, basiscope.toml and the history.
$extracts = '\\fileserver\sap\extracts'
$server = 'smtp.example.com'
$from = 'basiscope@example.com'
$to = 'basis@example.com'

Set-Location $PSScriptRoot
$log = & .\basiscope.exe nightly $extracts --mail-from $from --mail-to $to -o morning.eml -o morning.html 2>&1
if ($LASTEXITCODE -ne 0) {
  Send-MailMessage -SmtpServer $server -From $from -To $to -Subject 'basiscope has written no morning' -Body ($log | Out-String)
  exit 1
}
curl.exe --silent --show-error "smtp://$server" --mail-from $from --mail-rcpt $to --upload-file morning.eml
exit $LASTEXITCODE
