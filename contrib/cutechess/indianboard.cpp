/*
    Boards for Shatren and Chadarangam in Cute Chess.
    Copyright (C) 2026 Ettu authors

    SPDX-License-Identifier: GPL-3.0-or-later
*/

#include "indianboard.h"
#include <algorithm>
#include <utility>
#include <QStringList>
#include "boardfactory.h"
#include "westernzobrist.h"

namespace Chess {

REGISTER_BOARD(ChadarangamBoard, "chadarangam")
REGISTER_BOARD(ShatrenBoard, "shatren")

IndianBoard::IndianBoard(WesternZobrist* zobrist)
	: WesternBoard(zobrist),
	  m_zobrist(zobrist),
	  m_rights()
{
}

QString IndianBoard::defaultFenString() const
{
	return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk - 0 1";
}

bool IndianBoard::hasCastling() const
{
	return false;
}

bool IndianBoard::hasEnPassantCaptures() const
{
	return false;
}

int IndianBoard::homePieceType(int file)
{
	static const int types[] =
		{ Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook };
	return types[file];
}

int IndianBoard::pieceCount(Piece piece) const
{
	int count = 0;
	for (int i = 0; i < arraySize(); i++)
	{
		if (pieceAt(i) == piece)
			count++;
	}
	return count;
}

void IndianBoard::setLeapRight(Side side, bool held)
{
	// The rights count in repetitions. Without castling, its keys are free.
	if (m_rights.held[side] != held)
		xorKey(m_zobrist->castling(side, 0));
	m_rights.held[side] = held;
}

void IndianBoard::endLeapRightIfChecked(Side side)
{
	if (leapRule() == LeapUntilChecked && m_rights.held[side] && inCheck(side))
		setLeapRight(side, false);
}

bool IndianBoard::leapAttacks(Side side, const LeapRights& rights) const
{
	return leapRule() == LeapUntilChecked && rights.held[side];
}

bool IndianBoard::isLeap(int sourceSquare, int targetSquare) const
{
	return m_knightOffsets.contains(targetSquare - sourceSquare);
}

bool IndianBoard::parseCastlingRights(QChar c)
{
	if (!QStringLiteral("KQkq").contains(c))
		return false;

	setLeapRight(c.isUpper() ? Side::White : Side::Black, true);
	return true;
}

bool IndianBoard::hasPawnOnFirstRank(Side side) const
{
	const int rank = (side == Side::White) ? 0 : height() - 1;
	for (int file = 0; file < width(); file++)
	{
		if (pieceAt(Square(file, rank)) == Piece(side, Pawn))
			return true;
	}
	return false;
}

bool IndianBoard::vSetFenString(const QStringList& fen)
{
	// The caller has cleared the key, so there is nothing to take out of it.
	m_rights = LeapRights();
	m_rightsHistory.clear();

	if (!WesternBoard::vSetFenString(fen)
	||  hasPawnOnFirstRank(Side::White)
	||  hasPawnOnFirstRank(Side::Black))
		return false;

	endLeapRightIfChecked(sideToMove());
	return true;
}

QString IndianBoard::vFenString(FenNotation notation) const
{
	QString rights;
	if (m_rights.held[Side::White])
		rights += 'K';
	if (m_rights.held[Side::Black])
		rights += 'k';

	// The inherited string starts with "-", for no castling rights.
	const QString fen = WesternBoard::vFenString(notation);
	return rights.isEmpty() ? fen : rights + fen.mid(1);
}

Move IndianBoard::moveFromLanString(const QString& str)
{
	// XBoard and its engines write a pawn that stays as a promotion to a pawn.
	const Move move = WesternBoard::moveFromLanString(str);
	const int lastRank = (sideToMove() == Side::White) ? height() - 1 : 0;
	if (move.promotion() == Pawn
	&&  pieceAt(move.sourceSquare()).type() == Pawn
	&&  chessSquare(move.targetSquare()).rank() == lastRank)
		return Move(move.sourceSquare(), move.targetSquare());
	return move;
}

void IndianBoard::addPromotions(int sourceSquare,
				int targetSquare,
				QVarLengthArray<Move>& moves) const
{
	const int type = promotionType(chessSquare(targetSquare).file());
	moves.append(Move(sourceSquare, targetSquare, type));
}

void IndianBoard::generateMovesForPiece(QVarLengthArray<Move>& moves,
					int pieceType,
					int square) const
{
	WesternBoard::generateMovesForPiece(moves, pieceType, square);
	if (pieceType != King || !m_rights.held[sideToMove()])
		return;

	QVarLengthArray<Move> leaps;
	generateHoppingMoves(square, m_knightOffsets, leaps);
	for (const Move& leap : std::as_const(leaps))
	{
		if (leapAttacks(sideToMove(), m_rights)
		||  pieceAt(leap.targetSquare()).isEmpty())
			moves.append(leap);
	}
}

bool IndianBoard::isAttacked(Side side, int square, const LeapRights& rights) const
{
	const Side enemy = side.opposite();
	return WesternBoard::inCheck(side, square)
	    || (leapAttacks(enemy, rights) && isLeap(kingSquare(enemy), square));
}

bool IndianBoard::inCheck(Side side, int square) const
{
	return isAttacked(side, square != 0 ? square : kingSquare(side), m_rights);
}

bool IndianBoard::isLegalPosition()
{
	// A move is judged with the rights from before it: giving check
	// is no excuse for standing within the enemy king's leap.
	const Side mover = sideToMove().opposite();
	const LeapRights& rights =
		m_rightsHistory.isEmpty() ? m_rights : m_rightsHistory.last();
	return !isAttacked(mover, kingSquare(mover), rights);
}

void IndianBoard::vMakeMove(const Move& move, BoardTransition* transition)
{
	const Side side = sideToMove();
	m_rightsHistory.append(m_rights);

	if (leapRule() == LeapOnce
	&&  move.sourceSquare() == kingSquare(side)
	&&  isLeap(move.sourceSquare(), move.targetSquare()))
		setLeapRight(side, false);

	WesternBoard::vMakeMove(move, transition);
	endLeapRightIfChecked(side.opposite());
}

void IndianBoard::vUndoMove(const Move& move)
{
	// The caller restores the key.
	m_rights = m_rightsHistory.takeLast();
	WesternBoard::vUndoMove(move);
}

bool IndianBoard::isDeadPosition() const
{
	int men = 0;
	int knights = 0;
	int bishops[2] = { 0, 0 };
	for (int i = 0; i < arraySize(); i++)
	{
		const Piece piece = pieceAt(i);
		if (!piece.isValid() || piece.type() == King)
			continue;

		men++;
		if (piece.type() == Knight)
			knights++;
		else if (piece.type() == Bishop)
			bishops[chessSquare(i).color()]++;
	}

	// A king that attacks by leaping can stalemate alone, and it can
	// mate with the help of any piece, even one of the enemy's.
	const bool leaper = leapAttacks(Side::White, m_rights)
			 || leapAttacks(Side::Black, m_rights);
	if (men == 0)
		return !(leaper && stalemateWins());
	if (leaper || stalemateWins())
		return false;

	return (men == 1 && knights == 1) || men == std::max(bishops[0], bishops[1]);
}

Result IndianBoard::result()
{
	const auto draw = [](const QString& reason)
	{
		return Result(Result::Draw, Side::NoSide, reason);
	};

	if (!canMove())
	{
		// Mate, and a drawn stalemate, are as in standard chess.
		if (inCheck(sideToMove()) || !stalemateWins())
			return WesternBoard::result();

		const Side winner = sideToMove().opposite();
		return Result(Result::Win, winner,
			      tr("%1 wins by stalemate").arg(winner.toString()));
	}
	if (isDeadPosition())
		return draw(tr("Draw by insufficient mating material"));
	if (reversibleMoveCount() >= 100)
		return draw(tr("Draw by fifty moves rule"));
	if (repeatCount() >= 2)
		return draw(tr("Draw by 3-fold repetition"));

	return Result();
}

bool IndianBoard::winPossible(Side side) const
{
	// A bare king still wins by a leaping check or by stalemate.
	return !isDeadPosition()
	    && (WesternBoard::winPossible(side)
		|| leapAttacks(side, m_rights)
		|| stalemateWins());
}


ShatrenBoard::ShatrenBoard()
	: IndianBoard(new WesternZobrist())
{
}

Board* ShatrenBoard::copy() const
{
	return new ShatrenBoard(*this);
}

QString ShatrenBoard::variant() const
{
	return "shatren";
}

IndianBoard::LeapRule ShatrenBoard::leapRule() const
{
	return LeapUntilChecked;
}

bool ShatrenBoard::stalemateWins() const
{
	return false;
}

int ShatrenBoard::promotionType(int file) const
{
	const int type = homePieceType(file);
	const int fullSet = (type == Queen || type == King) ? 1 : 2;
	if (pieceCount(Piece(sideToMove(), type)) >= fullSet)
		return Piece::NoPiece;
	return type;
}

bool ShatrenBoard::pawnHasDoubleStep() const
{
	return false;
}


ChadarangamBoard::ChadarangamBoard()
	: IndianBoard(new WesternZobrist())
{
}

Board* ChadarangamBoard::copy() const
{
	return new ChadarangamBoard(*this);
}

QString ChadarangamBoard::variant() const
{
	return "chadarangam";
}

IndianBoard::LeapRule ChadarangamBoard::leapRule() const
{
	return LeapOnce;
}

bool ChadarangamBoard::stalemateWins() const
{
	return true;
}

int ChadarangamBoard::promotionType(int file) const
{
	const int type = homePieceType(file);
	return (type == King) ? Queen : type;
}

} // namespace Chess
