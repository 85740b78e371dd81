; The Windows installer. scripts/pack-windows defines VERSION, BUNDLE, LISTS and OUTPUT.
; It installs for the current user alone, and never touches the records in %APPDATA%.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
!define /ifndef COMPRESSOR lzma
SetCompressor /SOLID ${COMPRESSOR}

!include LogicLib.nsh
!include MUI2.nsh

!define GAME "$INSTDIR\bin\facedown.exe"
!define UNINSTALLER "$INSTDIR\uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\Facedown.lnk"
!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Facedown"
!define SHCNE_ASSOCCHANGED 0x08000000

Name Facedown
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Facedown"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
ShowInstDetails nevershow
ShowUninstDetails nevershow
BrandingText "Facedown ${VERSION}"

!define MUI_ICON facedown.ico
!define MUI_UNICON facedown.ico
!define MUI_FINISHPAGE_RUN "${GAME}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!macro Language name running layout position replay
    !insertmacro MUI_LANGUAGE ${name}
    LangString running 0 "${running}"
    LangString layout 0 "${layout}"
    LangString position 0 "${position}"
    LangString replay 0 "${replay}"
!macroend
!include /CHARSET=UTF8 languages.nsh

; Waits until a program has ended, which shows in that its file can be written.
!macro WaitForExit program seconds
    StrCpy $1 0
    ${DoWhile} ${FileExists} "$INSTDIR\bin\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\bin\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${ElseIf} $1 < ${seconds}
            IntOp $1 $1 + 1
            Sleep 1000
        ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDRETRY`
            StrCpy $1 0
        ${Else}
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only the player closes the game, so it saves as it always does.
!macro WaitForTheGame
    !insertmacro WaitForExit facedown.exe 2
    !insertmacro WaitForExit facedown-cli.exe 2
    ; GLib's session bus outlives the game by a few seconds.
    !insertmacro WaitForExit gdbus.exe 20
!macroend

!macro AnnounceFileTypes
    System::Call 'shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)'
!macroend

; An extension that another program has keeps it. Facedown is then under "Open with".
!macro AddFileType extension kind
    WriteRegStr HKCU "${CLASSES}\Facedown.${kind}" "" "$(${kind})"
    WriteRegStr HKCU "${CLASSES}\Facedown.${kind}\DefaultIcon" "" "${GAME},0"
    WriteRegStr HKCU "${CLASSES}\Facedown.${kind}\shell\open\command" "" '"${GAME}" open --from-desktop "%1"'
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" "Facedown.${kind}" ""
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ReadRegStr $1 HKLM "${CLASSES}\${extension}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${extension}" "" "Facedown.${kind}"
    ${EndIf}
!macroend

!macro RemoveFileType extension kind
    DeleteRegKey HKCU "${CLASSES}\Facedown.${kind}"
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" "Facedown.${kind}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}\OpenWithProgids"
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ${If} $0 == "Facedown.${kind}"
        DeleteRegValue HKCU "${CLASSES}\${extension}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
!macroend

!include "${LISTS}"

Section
    ; Listing thousands of icons would take longer than writing them.
    SetDetailsPrint none
    !insertmacro WaitForTheGame
    ; Only the installed version knows which files are its own. `_?=` makes it run in place.
    ${If} ${FileExists} "${UNINSTALLER}"
        ExecWait '"${UNINSTALLER}" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath $INSTDIR
    WriteUninstaller "${UNINSTALLER}"
    File /r "${BUNDLE}\*"
    CreateShortcut "${SHORTCUT}" "${GAME}"
    !insertmacro ForEachFileType AddFileType
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Facedown
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${GAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Facedown developers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    SetDetailsPrint none
    !insertmacro WaitForTheGame
    !insertmacro ForEachFileType RemoveFileType
    !insertmacro AnnounceFileTypes
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ; By name, so that whatever else the player keeps in the folder stays.
    !insertmacro DeleteFiles
    Delete "${UNINSTALLER}"
    RMDir $INSTDIR
SectionEnd
