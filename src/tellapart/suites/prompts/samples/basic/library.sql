CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT NOT NULL);
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT NOT NULL, genre TEXT NOT NULL);
CREATE TABLE loans (
  id INTEGER PRIMARY KEY,
  member_id INTEGER REFERENCES members,
  book_id INTEGER NOT NULL REFERENCES books,
  lent_on TEXT NOT NULL,
  returned_on TEXT
);

INSERT INTO members VALUES
  (1, 'Amara', 'Leeds'), (2, 'Bruno', 'York'), (3, 'Chiyo', 'Leeds'),
  (4, 'Dae-ho', 'Hull'), (5, 'Elin', 'York'), (6, 'Farid', 'Leeds');

INSERT INTO books VALUES
  (1, 'Salt Roads', 'history'), (2, 'The Ninth Ferry', 'crime'), (3, 'Moss', 'nature'),
  (4, 'A Cold Ledger', 'crime'), (5, 'Tide Tables', 'nature'), (6, 'Small Hours', 'poetry');

INSERT INTO loans VALUES
  (1, 1, 2, '2025-12-20', '2026-01-05'),
  (2, 1, 2, '2026-01-10', '2026-01-17'),
  (3, 2, 4, '2026-01-12', '2026-02-02'),
  (4, 3, 1, '2026-01-31', '2026-02-10'),
  (5, NULL, 3, '2026-02-01', '2026-02-05'),
  (6, 1, 4, '2026-02-14', NULL),
  (7, 5, 1, '2026-02-20', '2026-03-07'),
  (8, 3, 5, '2026-03-01', NULL),
  (9, 2, 3, '2026-03-03', '2026-03-12'),
  (10, 3, 3, '2026-03-15', NULL),
  (11, 2, 1, '2026-03-16', '2026-03-18');
