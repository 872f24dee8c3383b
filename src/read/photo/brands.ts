// Well-known brands, by the things that they make or mark, and how each stands on them.

/**
 * A `badge` is the name alone, and small: anything larger or wordier is an advert, or what a screen shows.
 * A `livery` is the name alone, at any size. A `label` may stand among other words.
 */
export type Marking = 'badge' | 'livery' | 'label'

/** The first spelling of each is its name, and any after a bar are other ways in which it is printed. */
export const BRANDS: [labels: string, marking: Marking, names: string][] = [
  [
    'car',
    'badge',
    `Toyota,Honda,Nissan,Mazda,Subaru,Suzuki,Mitsubishi,Lexus,Hyundai,Kia,Ford,Chevrolet,Dodge,Jeep,Chrysler,Cadillac,
    Buick,GMC,Tesla,Volkswagen,Audi,BMW,Mercedes-Benz,Porsche,Opel,Škoda,Volvo,Renault,Peugeot,Citroën,Fiat,Dacia,Ferrari,
    Lamborghini,Jaguar,Land Rover|Range Rover,BYD`,
  ],
  [
    'truck',
    'badge',
    'Ford,Chevrolet,Dodge,GMC,Toyota,Nissan,Isuzu,Hino,Tata,Volvo,Scania,DAF,Iveco,Renault,Mercedes-Benz',
  ],
  [
    'truck',
    'livery',
    'Mack,Peterbilt,Kenworth,Freightliner,FedEx|FedEx Express|FedEx Ground,UPS,DHL,U-Haul,Royal Mail',
  ],
  ['bus', 'badge', 'Volvo,Scania,Mercedes-Benz,Iveco,Setra,Neoplan,Van Hool,Yutong,Leyland,New Flyer,Gillig'],
  ['bus', 'livery', 'Greyhound,Megabus,FlixBus,National Express,Stagecoach,Arriva'],
  [
    'motorcycle',
    'livery',
    'Honda,Yamaha,Suzuki,Kawasaki,Ducati,Harley-Davidson,Triumph,BMW,KTM,Aprilia,Vespa,Royal Enfield',
  ],
  [
    'airplane',
    'livery',
    `Lufthansa,Air France,KLM,British Airways,Ryanair,easyJet,Iberia,Alitalia,Finnair,Swiss,Turkish Airlines,Aeroflot,
    Emirates,Qatar Airways|Qatar,Etihad,Qantas,Air New Zealand,Singapore Airlines,Cathay Pacific,Japan Airlines|JAL,ANA,
    Korean Air,Air China,China Airlines,Air India,Air Canada,WestJet,Delta,United Airlines|United,American Airlines|American,
    Southwest,JetBlue,Alaska Airlines|Alaska,Virgin Atlantic,FedEx,UPS,DHL`,
  ],
  ['train', 'livery', 'Amtrak,Eurostar,SNCF,Renfe,Trenitalia,Union Pacific,BNSF,CSX,Canadian Pacific,Norfolk Southern'],
  [
    'laptop',
    'badge',
    'Dell,HP,Lenovo|ThinkPad,Acer,Asus,Toshiba,Sony|Vaio,Samsung,Huawei,MSI,Apple|MacBook|MacBook Pro|MacBook Air',
  ],
  [
    'tv',
    'badge',
    'Samsung,LG,Sony,Panasonic,Philips,Toshiba,Sharp,Vizio,TCL,Hisense,Dell,HP,Acer,Asus,BenQ,ViewSonic,Lenovo',
  ],
  ['cell phone', 'badge', 'Samsung,Nokia,Motorola,LG,HTC,Huawei,Xiaomi,Sony,Sony Ericsson,BlackBerry,Apple|iPhone'],
  ['keyboard,mouse', 'livery', 'Logitech,Microsoft,Dell,HP,Lenovo,Razer'],
  ['remote', 'livery', 'Samsung,LG,Sony,Panasonic,Philips,Toshiba,Roku,Nintendo|Wii'],
  [
    'refrigerator,oven,microwave,toaster',
    'badge',
    'Whirlpool,Bosch,Siemens,Miele,Electrolux,Frigidaire,Kenmore,Maytag,KitchenAid,Samsung,LG,Panasonic,Sharp,Haier,Smeg',
  ],
  [
    'bottle',
    'label',
    `Coca-Cola|Coke,Pepsi,Sprite,Fanta,Dr Pepper,Mountain Dew,Gatorade,Schweppes,Evian,Perrier,San Pellegrino,Dasani,Aquafina,
    Tropicana,Heineken,Budweiser|Bud Light,Carlsberg,Guinness,Corona,Stella Artois,Tsingtao,Smirnoff,Absolut,Bacardi,
    Jack Daniel's,Johnnie Walker,Heinz,Tabasco,Kikkoman,Nivea,Listerine,Pantene`,
  ],
  [
    'cup',
    'label',
    "Starbucks,McDonald's|McCafé,Dunkin',Tim Hortons,Costa Coffee,Burger King,KFC,Coca-Cola,Pepsi,Nescafé",
  ],
  [
    'backpack,suitcase,handbag',
    'livery',
    'Nike,Adidas,Puma,The North Face,JanSport,Eastpak,Samsonite,Gucci,Prada,Chanel,Louis Vuitton',
  ],
  ['sports ball', 'livery', 'Nike,Adidas,Puma,Wilson,Spalding,Rawlings,Molten,Mikasa'],
  ['baseball bat,baseball glove', 'livery', 'Rawlings,Wilson,Easton,Mizuno,Louisville Slugger'],
  ['skis,snowboard', 'livery', 'Rossignol,Salomon,Atomic,Fischer,Völkl,Burton'],
  ['clock', 'livery', 'Rolex,Seiko,Casio,Citizen,Omega'],
  ['toothbrush', 'livery', 'Oral-B,Colgate'],
]
