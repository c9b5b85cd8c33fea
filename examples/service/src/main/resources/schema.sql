create table if not exists users (name varchar(100) primary key, email varchar(200) not null);
