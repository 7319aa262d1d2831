; An installer for one user, with a Start menu entry and the .encounter file type.
; bundle.py runs makensis on this, and defines VERSION, BUNDLE and INSTALLER.
!define NAME "Tactical Tracker"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define TYPE "TacticalTracker.Encounter"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\TacticalTracker"

Unicode true
Name "${NAME}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!macro AnnounceFileTypes
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

; Removing a running tracker's files would break the fight that it has open.
!macro WaitUntilClosed
  again:
  IfFileExists "${PROGRAM}" 0 closed
  ClearErrors
  FileOpen $0 "${PROGRAM}" a
  FileClose $0
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL "${NAME} is running. Close it and choose Retry." /SD IDCANCEL IDRETRY again
  Abort
  closed:
!macroend

Section
  !insertmacro WaitUntilClosed
  ; An earlier version's libraries must not mix with these.
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.encounter" "" "${TYPE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${NAME} encounter"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
SectionEnd

Section "Uninstall"
  !insertmacro WaitUntilClosed
  ; Only what was installed goes, in case an encounter was saved in this folder.
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\tracker.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"

  DeleteRegValue HKCU "${CLASSES}\.encounter" ""
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
SectionEnd
