//! Words that programs often use, in the languages of many courses.
//!
//! They order the guesses, and tell a plain fault from a doubt. No reading rests on them, so a
//! program in another language takes a few more starts, and its odd endings go to a person.

/// Beginnings of words, with spaces between them. `_` is a space, and `$` the end of a word.
#[derive(Clone, Copy)]
pub(super) struct Hints(&'static str);

pub(super) const NAME: Hints = Hints(
    "name who_is who_are called nick nombre nome nom$ prénom pseudo isim ismi adı имя nama imi nimi naam namn tên 名 이름",
);
pub(super) const SYMBOL: Hints = Hints(
    "symbol marker letter character token colo simbolo símbolo ficha couleur jeton zeichen farbe \
     cor$ sembol символ знак simbol merkki 符号",
);
pub(super) const PAUSE: Hints = Hints(
    "press enter] enter) enter> hit_enter hit_return any_key continu puls presion pression aperte tecla appuy touche \
     drück taste weiter premi tuş devam нажм tekan naci wciśn paina druk 按 回车",
);
pub(super) const AMOUNT: Hints = Hints(
    "how_many how_big how_large how_wide how_tall number_of size dimension width height length cuánt cuant quant tamañ tamanho combien taille \
     nombre_de wie_viel anzahl größe kaç boyut сколько размер berapa ukuran ile$ montako 多少",
);
pub(super) const MOVE: Hints = Hints(
    "move turn position cell square spot slot place drop box posici posiç casilla casa case$ jogada \
     jugada movim coup feld zug mossa hamle ход клетк posisi pole ruch ruutu siirto 位置 落子",
);
pub(super) const ROW: Hints =
    Hints("row fila linha línea ligne zeile reihe riga satır строк ряд baris wiersz rivi rij 行");
pub(super) const COLUMN: Hints = Hints(
    "col$ cols$ colum colun colonn width wide length spalte sütun столб колонк kolom kolumn sarak 列",
);
pub(super) const AGAIN: Hints = Hints("again another choose pick select enter retry");
pub(super) const COMPLAINT: Hints = Hints(
    "invalid invál invalide incorrect wrong try_again not_a_valid not_valid not_possible oops whoops error ungültig falsch geçersiz \
     неверн некоррект salah błęd nieprawid virhe 无效 错误",
);

/// What a menu item or a question is about.
pub(super) const TWO_PLAYERS: Hints = Hints(
    "two 2_player 2-player 2p multi friend another pvp player_vs_player human_vs_human dos$ dois \
     deux zwei due$ iki$ дв dua$ dwóch dwu kaksi amig 双人 二人",
);
pub(super) const PLAY: Hints = Hints(
    "play$ start new begin jugar jogar jouer nuev nov nouv spiel neu$ gioca oyna başla игра нов \
     main$ mulai graj pelaa 开始",
);
pub(super) const NOT_THE_GAME: Hints = Hints(
    "comput cpu ai$ ia$ ki$ bot$ single one_player 1_player solo machine máquina ordenador ordinat \
     bilgisayar компьют komputer quit exit salir sair quitter beenden esci çık выход keluar wyj \
     lopeta help rule instruc regl regr regel ayuda aide hilfe setting option load score credit \
     about custom change 电脑 退出",
);

pub(super) const WIN: Hints = Hints(
    "win won$ victor congrat champion gan venc vitór parab felic gagn victoire félicit gewinn \
     gewonnen sieg glückw vinc vinto kazan tebrik побед выигр перемо menang pemenang wygr zwyci \
     voitt vann thắng 赢 胜 勝 승리",
);
pub(super) const LOSE: Hints =
    Hints("lose lost perd pierd verlier verlor kaybet проигр kalah przegr hävi 输 負 패배");
pub(super) const DRAW: Hints = Hints(
    "draw tie$ tied stalemate cat$ cats$ nobody no_one no_winner empat velha nul$ égalit \
     unentschieden remis pareggio berabere ничья seri$ imbang tasape gelijk oavgjort hòa 平局 和局 \
     引き分け 무승부",
);

/// Labels that mean the same. The first two are for the first player and the second.
pub(super) const SAME_LABELS: [&[&str]; 6] = [
    &["1", "one", "first", "uno", "eins"],
    &["2", "two", "second", "dos", "dois", "deux", "zwei"],
    &["r", "red", "🔴"],
    &["y", "yellow", "🟡"],
    &["x", "❌"],
    &["o", "⭕"],
];

/// Whether a script has no spaces between its words, so that each character is taken for one.
pub(super) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

impl Hints {
    /// Where the first of them is in a text.
    pub fn find(self, text: &str) -> Option<usize> {
        let text = text.to_lowercase();
        let find = |hint: &str| {
            let start = hint.trim_end_matches('$').replace('_', " ");
            let is_letter =
                |next: Option<char>| next.is_some_and(|it| it.is_alphabetic() && !is_unspaced(it));
            let is_word = |at: &usize| {
                let goes_on =
                    hint.ends_with('$') && is_letter(text[at + start.len()..].chars().next());
                !goes_on
                    && (start.starts_with(is_unspaced)
                        || !is_letter(text[..*at].chars().next_back()))
            };
            text.match_indices(&start).map(|(at, _)| at).find(is_word)
        };
        self.0.split_whitespace().filter_map(find).min()
    }

    pub fn are_in(self, text: &str) -> bool {
        self.find(text).is_some()
    }
}
