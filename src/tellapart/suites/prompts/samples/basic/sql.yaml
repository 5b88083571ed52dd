- id: never-borrowed
  prompt: |
    An SQLite database has these tables:
    members(id, name, city)
    loans(id, member_id, book_id, lent_on, returned_on); member_id is NULL for a guest

    Write one query for the names of the members who have never borrowed a book.
  checks:
    - sql:
        database: library.sql
        same_as: >
          SELECT name FROM members
          WHERE NOT EXISTS (SELECT 1 FROM loans WHERE member_id = members.id)
  tags: [sql]
  labelled_by: model
  good:
    - |
      ```sql
      SELECT m.name FROM members m LEFT JOIN loans l ON l.member_id = m.id WHERE l.id IS NULL;
      ```
  bad:
    - SELECT name FROM members WHERE id NOT IN (SELECT member_id FROM loans);
    - SELECT name FROM members WHERE id NOT IN (SELECT id FROM loans);

- id: loans-by-genre
  prompt: |
    An SQLite database has these tables:
    books(id, title, genre)
    loans(id, member_id, book_id, lent_on, returned_on)

    Write one query for each genre and its number of loans, most loans first. Include the genres
    that have none.
  checks:
    - sql:
        database: library.sql
        same_as: >
          SELECT genre, COUNT(loans.id) FROM books LEFT JOIN loans ON book_id = books.id
          GROUP BY genre ORDER BY 2 DESC
  tags: [sql]
  labelled_by: model
  good:
    - |
      A left join keeps the genres without loans:

      SELECT b.genre, COUNT(l.id) AS loans
      FROM books b
      LEFT JOIN loans l ON l.book_id = b.id
      GROUP BY b.genre
      ORDER BY loans DESC, b.genre
  bad:
    - >
      SELECT genre, COUNT(*) FROM books LEFT JOIN loans ON book_id = books.id
      GROUP BY genre ORDER BY 2 DESC;
    - >
      SELECT genre, COUNT(loans.id) FROM books LEFT JOIN loans ON book_id = books.id
      GROUP BY genre ORDER BY 2;

- id: average-loan
  prompt: |
    An SQLite database has this table:
    loans(id, member_id, book_id, lent_on, returned_on)
    Dates are text, as YYYY-MM-DD. returned_on is NULL while a book is out.

    Write one query for a single number: the average days from lending to return, unrounded, of
    the loans that began in 2026 and have ended.
  checks:
    - sql:
        database: library.sql
        same_as: >
          SELECT AVG(julianday(returned_on) - julianday(lent_on)) FROM loans
          WHERE lent_on LIKE '2026-%'
  tags: [sql]
  labelled_by: model
  good:
    - >
      Use `SELECT SUM(julianday(returned_on) - julianday(lent_on)) / COUNT(*) FROM loans
      WHERE strftime('%Y', lent_on) = '2026' AND returned_on IS NOT NULL`.
  bad:
    - SELECT AVG(returned_on - lent_on) FROM loans WHERE lent_on LIKE '2026-%';
    - SELECT AVG(julianday(returned_on) - julianday(lent_on)) FROM loans;

- id: latest-loan
  prompt: |
    An SQLite database has these tables:
    members(id, name, city)
    books(id, title, genre)
    loans(id, member_id, book_id, lent_on, returned_on); dates are text, as YYYY-MM-DD

    For each member in the city 'Leeds' who has borrowed a book, write one query that gives two
    columns: their name, and the title that they borrowed most recently.
  checks:
    - sql:
        database: library.sql
        same_as: >
          SELECT name, title FROM members
          JOIN loans ON member_id = members.id JOIN books ON books.id = book_id
          WHERE city = 'Leeds'
          AND lent_on = (SELECT MAX(lent_on) FROM loans WHERE member_id = members.id)
  tags: [sql]
  labelled_by: model
  good:
    - |
      ```sql
      WITH ranked AS (
        SELECT *, ROW_NUMBER() OVER (PARTITION BY member_id ORDER BY lent_on DESC) AS n FROM loans
      )
      SELECT m.name, b.title
      FROM ranked r JOIN members m ON m.id = r.member_id JOIN books b ON b.id = r.book_id
      WHERE r.n = 1 AND m.city = 'Leeds';
      ```
  bad:
    - >
      SELECT name, MAX(title) FROM members JOIN loans ON member_id = members.id
      JOIN books ON books.id = book_id WHERE city = 'Leeds' GROUP BY members.id;
    - >
      SELECT name, title FROM members JOIN loans ON member_id = members.id
      JOIN books ON books.id = book_id WHERE city = 'Leeds' ORDER BY lent_on DESC LIMIT 1;
