/*
    Boards for Shatren and Chadarangam in Cute Chess.
    Copyright (C) 2026 Ettu authors

    SPDX-License-Identifier: GPL-3.0-or-later
*/

#ifndef INDIANBOARD_H
#define INDIANBOARD_H

#include "westernboard.h"

namespace Chess {

/*!
 * \brief A base class for the chess games of South India and Sri Lanka
 *
 * These games use the pieces and the start position of standard chess.
 * There is no castling and no en passant capture. Instead each king starts
 * with the right to leap like a knight, and a pawn promotes to the piece
 * that starts on the file where it arrives. A pawn that cannot promote
 * stays on the last rank as a pawn, for good.
 *
 * The third field of a FEN string holds the leap rights: "K" for White and
 * "k" for Black. "Q" and "q" are read as the same, so that the standard
 * start position is valid.
 *
 * \sa ShatrenBoard
 * \sa ChadarangamBoard
 */
class LIB_EXPORT IndianBoard : public WesternBoard
{
	public:
		// Inherited from WesternBoard
		QString defaultFenString() const override;
		Result result() override;
		bool winPossible(Side side) const override;

	protected:
		/*! The ways in which a king may leap. */
		enum LeapRule
		{
			//! Freely, with captures and checks, until it is checked.
			LeapUntilChecked,
			//! Once, to an empty square, also out of check.
			LeapOnce
		};

		/*! Creates a new IndianBoard object that owns \a zobrist. */
		explicit IndianBoard(WesternZobrist* zobrist);

		/*! Returns the way in which the kings leap. */
		virtual LeapRule leapRule() const = 0;
		/*! Returns true if stalemating wins, false if it draws. */
		virtual bool stalemateWins() const = 0;
		/*!
		 * Returns the piece type that a pawn of the side to move
		 * becomes on \a file, or Piece::NoPiece if it stays a pawn.
		 */
		virtual int promotionType(int file) const = 0;

		/*! Returns the piece type that starts on \a file. */
		static int homePieceType(int file);
		/*! Returns how many times \a piece is on the board. */
		int pieceCount(Piece piece) const;

		// Inherited from WesternBoard
		bool hasCastling() const override;
		bool hasEnPassantCaptures() const override;
		bool parseCastlingRights(QChar c) override;
		bool vSetFenString(const QStringList& fen) override;
		QString vFenString(FenNotation notation) const override;
		Move moveFromLanString(const QString& str) override;
		void addPromotions(int sourceSquare,
				   int targetSquare,
				   QVarLengthArray<Move>& moves) const override;
		void generateMovesForPiece(QVarLengthArray<Move>& moves,
					   int pieceType,
					   int square) const override;
		bool inCheck(Side side, int square = 0) const override;
		bool isLegalPosition() override;
		void vMakeMove(const Move& move,
			       BoardTransition* transition) override;
		void vUndoMove(const Move& move) override;

	private:
		struct LeapRights
		{
			bool held[2];
		};

		void setLeapRight(Side side, bool held);
		void endLeapRightIfChecked(Side side);
		bool leapAttacks(Side side, const LeapRights& rights) const;
		bool isLeap(int sourceSquare, int targetSquare) const;
		bool isAttacked(Side side, int square,
				const LeapRights& rights) const;
		bool hasPawnOnFirstRank(Side side) const;
		bool isDeadPosition() const;

		const WesternZobrist* m_zobrist;
		LeapRights m_rights;
		QVector<LeapRights> m_rightsHistory;
};

/*!
 * \brief A board for Shatren, the chess of Sri Lanka
 *
 * A king moves, captures and gives check as a knight too, until it is first
 * put in check. Pawns have no double step. A pawn promotes only to replace
 * a captured piece, and never on the e-file. Stalemate is a draw.
 *
 * \note Rules: H. Parker, Ancient Ceylon (1909)
 */
class LIB_EXPORT ShatrenBoard : public IndianBoard
{
	public:
		/*! Creates a new ShatrenBoard object. */
		ShatrenBoard();

		// Inherited from IndianBoard
		Board* copy() const override;
		QString variant() const override;

	protected:
		// Inherited from IndianBoard
		LeapRule leapRule() const override;
		bool stalemateWins() const override;
		int promotionType(int file) const override;
		bool pawnHasDoubleStep() const override;
};

/*!
 * \brief A board for Chadarangam, the Telugu form of chess
 *
 * A king may leap once in a game, to an empty square. A pawn always
 * promotes, on the e-file to a queen. The side that gives stalemate wins.
 *
 * \note Rules: https://en.wikipedia.org/wiki/Chadarangam
 */
class LIB_EXPORT ChadarangamBoard : public IndianBoard
{
	public:
		/*! Creates a new ChadarangamBoard object. */
		ChadarangamBoard();

		// Inherited from IndianBoard
		Board* copy() const override;
		QString variant() const override;

	protected:
		// Inherited from IndianBoard
		LeapRule leapRule() const override;
		bool stalemateWins() const override;
		int promotionType(int file) const override;
};

} // namespace Chess
#endif // INDIANBOARD_H
