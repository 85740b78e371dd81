; The installer's own words: its question, then the names of the three file types. NSIS has the rest.
; The first language is the fallback. The translations were made by a language model.

!insertmacro Language English \
    "Facedown is still running. Close it, then choose Retry. A game in progress is kept." \
    "Minesweeper board" "Minesweeper position" "Minesweeper replay"
!insertmacro Language Arabic \
    "ما زال Facedown قيد التشغيل. أغلقه ثم اختر إعادة المحاولة. تُحفظ اللعبة الجارية." \
    "لوحة كانسة الألغام" "وضعية كانسة الألغام" "إعادة عرض كانسة الألغام"
!insertmacro Language French \
    "Facedown est encore ouvert. Fermez-le, puis réessayez. La partie en cours est conservée." \
    "Grille de démineur" "Position de démineur" "Rediffusion de démineur"
!insertmacro Language German \
    "Facedown läuft noch. Bitte schließen und dann „Wiederholen“ wählen. Ein laufendes Spiel bleibt erhalten." \
    "Minesweeper-Spielfeld" "Minesweeper-Stellung" "Minesweeper-Aufzeichnung"
!insertmacro Language SimpChinese \
    "Facedown 仍在运行。请先关闭它，再选择“重试”。进行中的游戏会保留。" \
    "扫雷棋盘" "扫雷局面" "扫雷回放"
!insertmacro Language Spanish \
    "Facedown sigue abierto. Ciérralo y elige Reintentar. La partida en curso se conserva." \
    "Tablero de buscaminas" "Posición de buscaminas" "Repetición de buscaminas"
